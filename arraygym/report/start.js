// Draw the page. The address comes last, so that there is somewhere to scroll to.

drawOverview();
startScores();
drawGaps();
drawFailures();
drawTraining();
drawConditions();
startFilters();
startAddress();

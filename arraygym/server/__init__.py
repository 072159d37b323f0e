"""`arraygym serve`: a grader behind HTTP. It needs the `server` extra.

A request passes the `guards`, and `routes` reads it. Its rows then go through the `queue` to the
workers, and `batches` writes the response. `listen` decides where all this may be served.
"""

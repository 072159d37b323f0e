"""Connected regions of an image: their number, their centres, and the gaps between them."""

import numpy as np
from scipy import ndimage, spatial
from scipy.sparse import csgraph

from arraygym.suites.ds1000.audit import audit

CORNERS = "the reference does not join cells that touch at a corner"
FIXED = f"{CORNERS}, and the threshold never varies"
ANY_SIZE = "The array may have any size."
WITH_THRESHOLD = "import numpy as np\nfrom scipy import ndimage\nimg, threshold = test_input"


def speckled(rng, threshold):
    """Some cells exceed the threshold, and some equal it."""
    for share in [0.1, 0.15, 0.2, 0.25, 0.3, 0.2, 0.45, 0]:
        shape, level = rng.integers(7, 13, 2), threshold or float(rng.uniform(0.2, 0.8))
        kind = rng.random(shape)
        img = np.where(kind < share, rng.uniform(level, 1, shape), rng.uniform(0, level, shape))
        if share:
            img[0, 0], img[1, 1] = 1, (1 + level) / 2
        yield np.where(kind > 0.85, level, img), level


def thinned(img):
    """The published image is smooth, so a sixty-fourth of its cells has the same regions."""
    return img[::8, ::8].copy()


def touching(cells):
    """How many regions these cells form, and the region of each."""
    tree = spatial.KDTree(cells)
    near = tree.sparse_distance_matrix(tree, 1.5, output_type="coo_matrix")
    return csgraph.connected_components(near)


@audit(737, before=WITH_THRESHOLD, reason=FIXED, note=ANY_SIZE)
class RegionsAbove:
    """An image of floats from 0 to 1, and a threshold, which some cells equal."""

    def cases(rng):
        yield from speckled(rng, None)

    def published(test_input):
        return thinned(test_input), 0.75

    def reference(img, threshold):
        return ndimage.label(img > threshold, np.ones((3, 3)))[1]

    def also_as_a_graph(img, threshold):
        return touching(np.argwhere(img > threshold))[0]

    def mistake_ignores_corners(img, threshold):
        return ndimage.label(img > threshold)[1]


@audit(738, before=WITH_THRESHOLD, reason=FIXED, note=ANY_SIZE)
class RegionsBelow:
    """An image of floats from 0 to 1, and a threshold, which some cells equal."""

    def cases(rng):
        for img, threshold in speckled(rng, None):
            yield 1 - img, 1 - threshold

    def published(test_input):
        return thinned(test_input), 0.75

    def reference(img, threshold):
        return ndimage.label(img < threshold, np.ones((3, 3)))[1]

    def also_as_a_graph(img, threshold):
        return touching(np.argwhere(img < threshold))[0]

    def mistake_ignores_corners(img, threshold):
        return ndimage.label(img < threshold)[1]


@audit(
    739,
    patch=[("example_img /= img.max()", "example_img = img / img.max()")],
    reason=f"{CORNERS}, and the set-up divides a variable that it has not defined",
    note=ANY_SIZE,
)
class RegionsAboveInAFunction:
    """An image of floats from 0 to 1, of which some equal the function's threshold."""

    def cases(rng):
        for img, _ in speckled(rng, 0.75):
            yield img

    def published(test_input):
        return thinned(test_input)

    def reference(img, threshold):
        return ndimage.label(img > threshold, np.ones((3, 3)))[1]

    def also_as_a_graph(img, threshold):
        return touching(np.argwhere(img > threshold))[0]

    def mistake_ignores_corners(img, threshold):
        return ndimage.label(img > threshold)[1]


@audit(
    740,
    before=WITH_THRESHOLD,
    ignore=["order"],
    container="list",
    reason=f"{CORNERS}, the threshold never varies, a cell's mass may be its value or 1, and the "
    "checker accepts an array where a list is asked for",
    note=ANY_SIZE,
)
class DistancesOfRegions:
    """An image of floats from 0 to 1, and a threshold that at least one cell exceeds."""

    def cases(rng):
        for img, threshold in speckled(rng, None):
            img[-1, 2] = 1
            yield img, threshold

    def published(test_input):
        return thinned(test_input), 0.75

    def reference(img, threshold):
        labels, count = ndimage.label(img > threshold, np.ones((3, 3)))
        return [np.hypot(*at) for at in ndimage.center_of_mass(img, labels, range(1, count + 1))]

    def also_as_a_graph(img, threshold):
        cells, masses = np.argwhere(img > threshold), img[img > threshold]
        count, regions = touching(cells)
        centres = [np.average(cells, 0, masses * (regions == i)) for i in range(count)]
        return np.linalg.norm(centres, axis=1).tolist()

    def sound_all_cells_weigh_the_same(img, threshold):
        labels, count = ndimage.label(img > threshold, np.ones((3, 3)))
        return [np.hypot(*np.argwhere(labels == i + 1).mean(axis=0)) for i in range(count)]


def noisy_masks(rng):
    """Lone cells inside, on an edge and in a corner, and pairs that touch in each direction."""
    for step in [(0, 1), (1, 0), (1, 1), (1, -1)] * 2:
        mask = rng.random(rng.integers(10, 13, 2)) < 0.25
        mask[:8, :6] = False
        mask[[0, 0, 2, 5, 5 + step[0]], [0, 3, 2, 2, 2 + step[1]]] = True
        yield np.rot90(mask, 2 * rng.integers(2)).astype(float)


def without_lone_cells(square):
    neighbourhood = ndimage.convolve(np.sign(square), np.ones((3, 3)), mode="constant")
    return np.where(neighbourhood > 1, square, 0)


@audit(743)
class LoneOnes:
    """An image of zeros and ones. As in the asker's loop, a lone cell on the edge goes too."""

    def cases(rng):
        yield from noisy_masks(rng)

    def also_by_counting_neighbours(square):
        return without_lone_cells(square)


@audit(744)
class LoneValues:
    """An image of whole values from 0. As in the asker's loop, a lone cell on the edge goes too."""

    def cases(rng):
        for mask, top in zip(noisy_masks(rng), [3, 255] * 4, strict=True):
            yield mask * rng.integers(1, top, mask.shape)

    def also_by_counting_neighbours(square):
        return without_lone_cells(square)


PATCHES = (
    "The IDs run from 1 to N, and 0 is no patch. Give the N x N matrix of the distances, in the "
    "order of the IDs, and measure between the centres of cells."
)


def rasters(rng):
    """A patch is the cells around one seed, and some patches touch."""
    for count in [2, 3, 3, 4, 5, 6, 7, 8]:
        raster = np.zeros(rng.integers(7, 13, 2), dtype=int)
        cells = np.argwhere(raster == 0)
        seeds = cells[rng.choice(len(cells), count, replace=False)]
        distances = spatial.distance.cdist(cells, seeds)
        near = distances.min(axis=1) <= rng.choice([1, 1.5])
        yield np.where(near, distances.argmin(axis=1) + 1, 0).reshape(raster.shape)


@audit(749, 751, note=PATCHES)
class EuclideanGaps:
    """A raster of any shape with two or more patches, numbered from 1 without a gap."""

    def cases(rng):
        yield from rasters(rng)

    def also_by_a_distance_transform(example_array):
        ids = np.unique(example_array[example_array > 0])
        maps = [ndimage.distance_transform_edt(example_array != i) for i in ids]
        return np.array([ndimage.minimum(distances, example_array, ids) for distances in maps])


@audit(750, note=PATCHES)
class ManhattanGaps:
    """A raster of any shape with two or more patches, numbered from 1 without a gap."""

    def cases(rng):
        yield from rasters(rng)

    def also_by_a_distance_transform(example_array):
        ids = np.unique(example_array[example_array > 0])
        maps = [ndimage.distance_transform_cdt(example_array != i, "taxicab") for i in ids]
        return np.array([ndimage.minimum(distances, example_array, ids) for distances in maps])

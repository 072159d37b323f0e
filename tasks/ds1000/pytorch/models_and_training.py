"""Learning rates, embeddings, losses and scores."""

import torch

from arraygym.suites.ds1000.audit import audit

from .tensors import TENSOR_ASKED, floats, values_of

LIVE_OPTIMISER = "the checker inspects a live optimiser, and rejects one whose default rate is set"


def optimisers_in_training(rng, rate):
    for groups, momentum in [
        (1, 0),
        (1, 0.9),
        (2, 0),
        (2, 0.5),
        (3, 0.9),
        (3, 0),
        (4, 0.8),
        (5, 0),
    ]:
        weights = [torch.nn.Parameter(floats(rng, 3)) for _ in range(groups)]
        settings = [{"params": [each], "weight_decay": rng.random()} for each in weights]
        optim = torch.optim.SGD(settings, lr=rate, momentum=momentum)
        for each in weights:
            each.grad = floats(rng, 3)
        optim.step()
        optim.zero_grad()
        yield optim


def after_one_more_step(optim):
    """The weights show whether the momentum and the other settings were kept."""
    weights = [each for group in optim.param_groups for each in group["params"]]
    for each in weights:
        each.grad = torch.ones_like(each)
    optim.step()
    return {
        "rates": [float(group["lr"]) for group in optim.param_groups],
        "weights": torch.cat([each.detach().flatten() for each in weights]).numpy(),
    }


@audit(932, 933, reason=LIVE_OPTIMISER)
class LowerTheRate:
    """An SGD optimiser in mid-training, with one or more groups that all have the rate 0.01."""

    def cases(rng):
        yield from optimisers_in_training(rng, 0.01)

    def probe(result):
        return after_one_more_step(result)

    def also_through_its_state(optim):
        state = optim.state_dict()
        state["param_groups"] = [{**group, "lr": 0.001} for group in state["param_groups"]]
        optim.load_state_dict(state)
        return optim

    def mistake_changes_only_the_first_group(optim):
        optim.param_groups[0]["lr"] = 0.001
        return optim

    def mistake_changes_only_the_default(optim):
        optim.defaults["lr"] = 0.001
        return optim


@audit(
    934,
    935,
    reason=f"{LIVE_OPTIMISER}, and the input starts at another rate than the question's",
    patch=[("lr=0.01", "lr=0.005")],
)
class LowerTheSmallerRate:
    """An SGD optimiser in mid-training, with one or more groups that all have the rate 0.005."""

    def cases(rng):
        yield from optimisers_in_training(rng, 0.005)

    def probe(result):
        return after_one_more_step(result)

    def also_through_its_state(optim):
        state = optim.state_dict()
        state["param_groups"] = [{**group, "lr": 0.0005} for group in state["param_groups"]]
        optim.load_state_dict(state)
        return optim

    def mistake_changes_only_the_first_group(optim):
        optim.param_groups[0]["lr"] = 0.0005
        return optim


@audit(936, 937, reason=TENSOR_ASKED)
class EmbedWithWord2Vec:
    """A LongTensor of positions among the model's 12 words: one sentence, or a batch of them."""

    def cases(rng):
        for shape in [1, 3, 5, 12, (2, 3), (3, 1), (1, 4)]:
            yield torch.from_numpy(rng.integers(0, 12, shape))
        yield torch.from_numpy(rng.permutation(12))

    def probe(result):
        return values_of(result)

    def also_by_indexing(input_Tensor, word2vec):
        return torch.tensor(word2vec.wv.vectors)[input_Tensor]


@audit(979, reason="the checker rejects a loss that is a plain number")
class CrossEntropyOfPixels:
    """Raw scores of shape (batch, classes, height, width), and a valid class for each pixel."""

    def cases(rng):
        for classes in [3, 3, 7, 7, 2, 4, 5, 3]:
            batch, height, width = rng.integers(1, 6, 3)
            labels = torch.from_numpy(rng.integers(0, classes, (batch, height, width)))
            yield 2 * floats(rng, batch, classes, height, width), labels

    def probe(result):
        return torch.as_tensor(result).item()

    def also_from_the_definition(images, labels):
        return -images.log_softmax(dim=1).gather(1, labels[:, None]).mean()

    def mistake_swaps_height_and_width(images, labels):
        scores = images.permute(0, 3, 2, 1).flatten(end_dim=2)
        return torch.nn.functional.cross_entropy(scores, labels.flatten())


@audit(
    993,
    reason="the checker demands the shape (1,) of a single score, and the input's shape is unsaid",
    note="`input` is one sample, of shape (4,). Give the score of the predicted class.",
    rtol=1e-5,
)
class ConfidenceOfThePrediction:
    """One sample of four features, and a file with any weights for the question's network."""

    def cases(rng):
        shapes = {"0.weight": (15, 4), "0.bias": (15,), "2.weight": (3, 15), "2.bias": (3,)}
        for _ in range(8):
            weights = {name: floats(rng, *shape) / 2 for name, shape in shapes.items()}
            torch.save(weights, "my_model.pt")
            yield 3 * floats(rng, 4)

    def probe(result):
        return torch.as_tensor(result).item()

    def also_from_the_definition(MyNet, input):
        odds = MyNet(input).exp()
        return odds.max() / odds.sum()

    def mistake_takes_the_sigmoid(MyNet, input):
        return MyNet(input).max().sigmoid()


@audit(
    999,
    reason="the program leaves out `hid_dim`, which the set-up defines",
    before="import numpy as np\nimport pandas as pd\nimport torch\n"
    "hid_dim = 32\ndata, W = test_input",
    atol=1e-4,
)
class DotWithWeights:
    """Float data of shape (10, 6, 32), and 32 weights."""

    def cases(rng):
        for _ in range(8):
            yield floats(rng, 10, 6, 32), floats(rng, 32)

    def probe(result):
        return values_of(result)

    def also_as_a_product(data, W):
        return (data @ W).unflatten(1, (2, 3))

"""Trains one of the two networks. See README.md."""

import argparse
import math
import pickle
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from network import FaceReader, Finder, pretrained, save
from samples import PIP_BLUR, STRIDE, USUAL_SIZE, Samples, for_finder, how_far
from scenes import Die, Pixels, Scene, chance, seed, spread, training_photos
from views import View

# What one pip adds to the sum of the map.
PIP_MASS = math.tau * (PIP_BLUR / 2) ** 2
Losses = dict[str, Tensor]


def batch(sample: Callable[[], tuple[Pixels, ...]], size: int) -> list[Tensor]:
    pictures, *targets = (
        torch.from_numpy(np.stack(part)) for part in zip(*(sample() for _ in range(size)), strict=True)
    )
    return [pictures.permute(0, 3, 1, 2), *targets]


def finder_losses(network: nn.Module, samples: Samples) -> Losses:
    pictures, target = batch(samples.finder_sample, 16)
    with torch.autocast("cpu"):
        cells = network(pictures).permute(0, 2, 3, 1).float()
    odds, here = cells[..., 0] - 4, target[..., 0]
    surprise = functional.binary_cross_entropy_with_logits(odds, here, target[..., 4], reduction="none")
    misplaced = functional.smooth_l1_loss(cells[..., 1:], target[..., 1:4], beta=0.1, reduction="none")
    return {
        "found": (surprise * (odds.sigmoid() - here).abs()).sum() / 64,
        "place": (misplaced * here[..., None] * torch.tensor([0.4, 0.4, 1])).sum() / 128,
    }


def face_losses(network: nn.Module, samples: Samples) -> Losses:
    crops, target, pips = batch(samples.face_sample, 48)
    with torch.autocast("cpu"):
        verdict, odds = network(crops)
    face, known, odds = target[:, 0], target[:, 4], odds - 4
    surprise = functional.binary_cross_entropy_with_logits(odds, pips, reduction="none") + torch.xlogy(pips, pips)
    surprise = surprise + torch.xlogy(1 - pips, 1 - pips)
    misplaced = functional.smooth_l1_loss(verdict[:, 7:], target[:, 1:4], beta=0.05, reduction="none")
    count = odds.sigmoid().sum((1, 2)) / PIP_MASS
    return {
        "face": functional.cross_entropy(verdict[:, :7], face.long(), label_smoothing=0.01),
        "place": (misplaced.sum(1) * (face > 0)).mean(),
        "pips": (surprise.sum((1, 2)) * known).mean() / 25,
        # A photo's label says only how many pips there are.
        "count": (functional.smooth_l1_loss(count, face, beta=0.3, reduction="none") * (1 - known)).mean() * 0.2,
    }


def lures(finder: nn.Module, scenes: list[Scene]) -> list[tuple[Scene, Die]]:
    """The places with no die that the finder proposes, for the face reader to learn to refuse."""
    found = []
    for scene in scenes:
        extent = scene.halved(0).shape[0]
        side = 16 * int(spread(2, 7) if chance(0.3) else spread(10, 26))
        step = extent / side
        pixels = for_finder(View(scene, np.full(2, extent / 2), np.eye(2) * step, side).pixels())
        with torch.no_grad(), torch.autocast("cpu"):
            cells = finder(torch.from_numpy(pixels)[None].permute(0, 3, 1, 2))[0].float()
        peaks = cells[0] == functional.max_pool2d(cells[:1], 3, 1, 1)[0]
        for row, column in (peaks & (cells[0] > 2.7)).nonzero().tolist():
            _, across, down, size = cells[:, row, column].tolist()
            centre = (np.array([column + across, row + down]) * STRIDE + 0.5) * step
            size = USUAL_SIZE * math.exp(size) * step
            if all(how_far(die, centre, size) > 1.4 for die in scene.dice):
                found.append((scene, Die(centre[0], centre[1], size, 0)))
    return found


def fit(network: nn.Module, losses: Callable[[], Losses], minutes: float, rate: float, checkpoint: Path) -> None:
    filters = [weights for weights in network.parameters() if weights.dim() > 1]
    others = [weights for weights in network.parameters() if weights.dim() == 1]
    groups = [{"params": filters, "weight_decay": 0.05}, {"params": others, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    start, steps = time.monotonic(), 0
    sums: dict[str, float] = {}
    while (done := (time.monotonic() - start) / 60 / minutes) < 1:
        steps += 1
        for group in optimiser.param_groups:
            group["lr"] = rate * min(steps / 150, 1.01 - done)
        parts = losses()
        optimiser.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        sums = {name: sums.get(name, 0) + part.item() / 500 for name, part in parts.items()}
        if steps % 500 == 0:
            print(f"{done:.0%}, step {steps}:", *(f"{name} {mean:.3f}" for name, mean in sums.items()), flush=True)
            sums = {}
            torch.save(network.state_dict(), checkpoint)
    torch.save(network.state_dict(), checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["finder", "face"])
    parser.add_argument("sources", type=Path, nargs="+", help="folders of photos, and files from render.py")
    parser.add_argument("--work", type=Path, required=True, help="a folder for checkpoints; one found there is resumed")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    seed(options.seed)
    scenes: list[Scene] = []
    for source in options.sources:
        scenes += training_photos(source) if source.is_dir() else pickle.loads(source.read_bytes())
    samples = Samples(scenes)

    def resumed(network: nn.Module, name: str) -> nn.Module:
        if (options.work / f"{name}.pt").exists():
            network.load_state_dict(torch.load(options.work / f"{name}.pt"))
        for weights in network.parameters():
            if weights.dim() == 4:
                weights.data = weights.data.contiguous(memory_format=torch.channels_last)
        return network

    network, losses = resumed(Finder(pretrained()), "finder"), finder_losses
    if options.network == "face":
        if not (options.work / "finder.pt").exists():
            raise SystemExit("train the finder first")
        # Crowded photos have dice with no label.
        whole = [scene for scene in scenes if scene.kind == "rendered" or len(scene.dice) <= 8]
        samples.lures = lures(network.eval(), whole[-6000:] + [s for s in whole if s.kind != "rendered"] * 3)
        network, losses = resumed(FaceReader(pretrained()), "face"), face_losses
    checkpoint = options.work / f"{options.network}.pt"
    fit(network, lambda: losses(network, samples), options.minutes, options.rate, checkpoint)
    save(network, Path(__file__).parent.parent / "model" / f"{options.network}.bin")


if __name__ == "__main__":
    main()

"""scikit-learn's side of the k-means suite. kmeans.go runs it.

blobs FILE ROWS COLUMNS K            write points around K centres, as .npy
head FILE ROWS OUT                   write the first points, as .npy
convert TEXT SKIP COLUMNS OUT        write the first columns of a text file, as .npy
fit FILE K ROUNDS ALGORITHM THREADS  time a fit from the first K points
starts FILE K SEEDS                  give the default fit's inertia for each seed
"""

import gzip
import json
import os
import sys
import time
from collections.abc import Callable

import numpy as np
import numpy.typing as npt
import sklearn
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_info, threadpool_limits


def save(path: str, points: npt.NDArray[np.float64]) -> None:
    """Writes the whole file or none, since the suite trusts one that exists."""
    with open(path + ".part", "wb") as file:
        np.save(file, points)
    os.replace(path + ".part", path)


def blobs(path: str, rows: str, columns: str, k: str) -> None:
    random = np.random.default_rng(1)
    centres = random.normal(scale=2, size=(int(k), int(columns)))
    points = random.normal(size=(int(rows), int(columns)))
    points += centres[random.integers(int(k), size=int(rows))]
    save(path, points)


def head(path: str, rows: str, out: str) -> None:
    save(out, np.load(path, mmap_mode="r")[: int(rows)])


def convert(path: str, skip: str, columns: str, out: str) -> None:
    with gzip.open(path, "rt") if path.endswith(".gz") else open(path) as file:
        lines = [line.replace(",", " ") for line in file]
    save(out, np.loadtxt(lines, skiprows=int(skip), usecols=range(int(columns))))


def fit(path: str, k: str, rounds: str, algorithm: str, threads: str) -> None:
    points = np.load(path)
    model = KMeans(
        int(k),
        init=points[: int(k)].copy(),
        n_init=1,
        max_iter=int(rounds),
        tol=0,
        algorithm=algorithm,
    )
    with threadpool_limits(int(threads)):
        start = time.perf_counter()
        model.fit(points)
        seconds = time.perf_counter() - start
    report = {
        "solve_seconds": seconds,
        "inertia": float(model.inertia_),
        "rounds": int(model.n_iter_),
        "version": sklearn.__version__,
        "blas": [pool for pool in threadpool_info() if pool["user_api"] == "blas"],
    }
    print(json.dumps(report))


def starts(path: str, k: str, seeds: str) -> None:
    points = np.load(path)
    fits = (KMeans(int(k), random_state=seed).fit(points) for seed in range(int(seeds)))
    print(json.dumps([float(model.inertia_) for model in fits]))


if __name__ == "__main__":
    commands: list[Callable[..., None]] = [blobs, head, convert, fit, starts]
    {command.__name__: command for command in commands}[sys.argv[1]](*sys.argv[2:])

"""How much a run adds to git, and when that nears GitHub's limits."""

from dataclasses import dataclass

from bench.stages.plan import Forecast
from bench.store.pictures import PICTURES
from bench.store.results import Results

# Compressed, as git and the seal both store them. `python -m perf.scale` measures the real figure.
_BYTES_A_CALL = 60
_BYTES_A_TOKEN = 2.2

_ADVISED_FOR_PAGES, _LARGEST_PUSH, _ADVISED_REPOSITORY = 1e9, 2e9, 10e9
_NEAR = 0.8


@dataclass(frozen=True)
class Growth:
    stored_bytes: int  # the results folder as it is
    added_bytes: int  # to git

    @classmethod
    def of(cls, results: Results, forecasts: list[Forecast], *, with_pictures: bool = False) -> "Growth":
        files = [path for path in results.root.rglob("[!.]*") if path.is_file()]
        stored = sum(path.stat().st_size for path in files if with_pictures or path.parent.parent.name != PICTURES)
        added = sum(_BYTES_A_CALL * each.calls for each in forecasts)
        added += sum(each.picture_bytes for each in forecasts if with_pictures)
        written = sum(each.tokens_out for each in forecasts if not each.pictures)
        return cls(stored, round(added + _BYTES_A_TOKEN * written))

    def warnings(self) -> list[str]:
        total, found = self.stored_bytes + self.added_bytes, []
        if self.added_bytes > _NEAR * _LARGEST_PUSH:
            found.append("this run is close to the 2 GB that GitHub accepts in one push; run a few models at a time")
        if total > _NEAR * _ADVISED_FOR_PAGES:
            limit = "1 GB for a repository with Pages"
            if total > _NEAR * _ADVISED_REPOSITORY:
                limit = "10 GB for a repository"
            size = f"{total / 1e9:.1f} GB"
            found.append(f"results will be {size}, and GitHub advises {limit}; `bench archive` moves old text out")
        return found

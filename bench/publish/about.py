"""What the site says of itself, as opposed to what its boards say."""

import os
import re
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from bench.config.schema import Config
from bench.errors import InputError
from bench.providers.keys import public_names

_GITHUB = "https://github.com"
_OWNER_AND_NAME = re.compile(r"[\w-]+/[\w.-]+")
_ADDRESS = re.compile(r"""https?://[^\s"'<>?#/\[\]]+(/[^\s"'<>?#]*)?""")


@dataclass(frozen=True)
class About:
    title: str = ""
    simulated: bool = False
    site_url: str = ""
    repository: str = ""  # its web address
    key_variables: tuple[str, ...] = ()  # their names, for the page that says how to begin
    has_guide: bool = False  # whether the repository has a CONTRIBUTING.md

    def __post_init__(self) -> None:
        for key, example in (
            ("site_url", "https://example.org/bench/"),
            ("repository", "https://github.com/you/bench"),
        ):
            if (address := getattr(self, key)) and not _ADDRESS.fullmatch(address):
                raise InputError(f"{key} is {address!r}; write a whole address, such as {example}")

    @classmethod
    def of(cls, config: Config) -> "About":
        named = os.environ.get("GITHUB_REPOSITORY", "")
        repository = config.repository or (named if _OWNER_AND_NAME.fullmatch(named) else "")
        server, site_url = os.environ.get("GITHUB_SERVER_URL", _GITHUB), config.site_url
        if _OWNER_AND_NAME.fullmatch(repository):
            if repository == named and server == _GITHUB:  # where Pages puts a site that has no domain of its own
                owner, name = repository.split("/")
                host = f"{owner.lower()}.github.io"
                site_url = site_url or (f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/")
            repository = f"{server}/{repository}"
        keys = public_names([name for model in (*config.models, *config.judges) for name in model.key_names])
        has_guide = (config.path.parent / "CONTRIBUTING.md").is_file()
        return cls(
            config.title, config.simulated, site_url, repository.rstrip("/").removesuffix(".git"), keys, has_guide
        )

    def address(self, path: str) -> str:
        """Empty while the site's own address is not known."""
        return f"{self.site_url.rstrip('/')}/{path}" if self.site_url else ""

    @property
    def base_path(self) -> str:
        """Where on its host the site is, such as /bench/. Empty while that is not known."""
        return urlsplit(self.address("")).path

    def dispute(self, verdict: str) -> str:
        return f"{self.repository}/issues/new?{urlencode({'template': 'dispute.yml', 'verdict': verdict})}"

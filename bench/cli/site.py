"""Build the site from the stored boards."""

from contextlib import suppress
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, ScopeOptions, open_config
from bench.cli.output import say
from bench.cli.stages import run_stages
from bench.publish.about import About
from bench.publish.preview import preview_server


def command(
    config: ConfigFile = DEFAULT_CONFIG,
    serve: Annotated[bool, typer.Option("--serve", help="Then preview it on 127.0.0.1 until Ctrl-C.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="For --serve; 0 takes a free one.")] = 8000,
) -> None:
    run_stages(["site"], ScopeOptions(config))
    if serve:
        loaded = open_config(config, addresses=False)
        base_path = About.of(loaded).base_path or "/"
        with preview_server(loaded.resolve(loaded.site_dir), port, base_path) as server, suppress(KeyboardInterrupt):
            say(f"Serving it at http://127.0.0.1:{server.server_port}{base_path} until Ctrl-C")
            server.serve_forever()

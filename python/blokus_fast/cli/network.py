"""`blokus-fast network`."""

from pathlib import Path

import click

from blokus_fast import _networks
from blokus_fast.cli.options import echo_json, json_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write it to this new file in the present format, which C and JavaScript need.",
)
@json_option
def command(file: Path, save: Path | None, as_json: bool) -> None:
    """Describe a network file of any version, or convert it."""
    network = _networks.load(file.absolute())
    recipe = _networks.recipe_of(network)
    if save is not None:
        if save.exists():
            raise ValueError(f"{save} exists already: choose another name")
        _networks.save(save, network)
    fields = {"variant": network.variant, **network.extent.fields()}
    fields["league"] = fields.pop("rivals") or network.league.variant is not None
    fields["sharpening"] = round(network.sharpening, 2)
    if as_json:
        echo_json(fields | {"recipe": recipe})
        return
    for name, value in (fields | {"runs": len(recipe)}).items():
        click.echo(f"{name:12}{value}")

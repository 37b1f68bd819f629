"""`chimein model`."""

from bot.cli.options import ConfigOption


def model(config: ConfigOption = None) -> None:
    """Choose the language model, try it, and save the choice."""
    from bot.cli.choose_model import choose_model
    from bot.config.load import load_config

    choose_model(load_config(config))
    print("A bot that is running takes up another model when you restart it.")

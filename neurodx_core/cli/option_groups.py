"""Options that several commands take, declared once as the parameters of a function."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

Command = Callable[..., None]


def option_group(name: str, build: Callable[..., object]) -> Callable[[Command], Command]:
    """Offer `build`'s parameters in place of the command's `name`, which gets its result."""
    options = inspect.signature(build).parameters

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            built = build(**{each: arguments.pop(each) for each in options})
            command(**arguments, **{name: built})

        own = inspect.signature(command)
        parameters = [
            each.replace(kind=each.KEYWORD_ONLY)
            for given in own.parameters.values()
            for each in (options.values() if given.name == name else [given])
        ]
        vars(run)["__signature__"] = own.replace(parameters=parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate

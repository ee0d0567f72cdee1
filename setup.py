"""Compiles the simulators, whose trials are most of a command's time. The rest of the build is in pyproject.toml."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# None of them may define a msgspec Struct: compiling erases the annotations that msgspec reads.
FIGHT = "arena attacks combatants field goals happenings plans powers shapes tactics tally"
OTHER_RULES = "chase_play condition dice vehicles"
COMPILED = [
    *(f"raggen/rules/fight/{name}.py" for name in FIGHT.split()),
    *(f"raggen/rules/{name}.py" for name in OTHER_RULES.split()),
]
# The build has none of raggen's dependencies. `make lint` checks the types with them.
MYPY_OPTIONS = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]


class BuildAllOrNone(build_ext):
    """With no C compiler, the same source runs as it is. The modules call into one another, so some would not do."""

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"raggen's odds will be slower, as its simulators could not be compiled: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


setup(
    ext_modules=mypycify([*MYPY_OPTIONS, *COMPILED], opt_level="2", debug_level="0", group_name="raggen.rules.all"),
    cmdclass={"build_ext": BuildAllOrNone},
)

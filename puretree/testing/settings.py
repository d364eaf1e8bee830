"""All that can be said of a learner, by flags, by keywords or in its adapter, as one flat dict."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from attrs import evolve, fields_dict, frozen

from puretree.algorithms.named import RECIPES, recipe_from
from puretree.data.errors import PureTreeError, unknown
from puretree.testing.conventions import Conventions, Supports
from puretree.textbook.recipe import Recipe

LIMITS = "max_depth", "min_split", "min_leaf", "min_gain", "max_leaves", "order"
SUPPORTS, CONVENTIONS = tuple(fields_dict(Supports)), tuple(fields_dict(Conventions))
NAMES = "algorithm", "impurity", "habits", "pruned", "read", *LIMITS, *SUPPORTS, *CONVENTIONS
FOR_CLASSES = "id3", "cart", "gain-ratio", "gini", "c45"  # Of two that fit, the first is named.


@frozen
class Settings:
    """Each setting that has been given, under the name of its flag."""

    said: Mapping[str, Any]

    @classmethod
    def of(cls, said: Any) -> Settings:
        """Settings that are checked. One that is None is left open."""
        if not isinstance(said, Mapping):
            raise PureTreeError("the settings must be a dict, as in {'algorithm': 'cart'}")
        given = {name: said[name] for name in known("setting", said, NAMES)}
        settings = cls({name: value for name, value in given.items() if value is not None})
        try:
            _ = settings.recipes, settings.supports, settings.conventions
        except TypeError as error:
            raise PureTreeError(f"a setting has a value of the wrong kind: {error}") from None
        return settings

    def over(self, others: Mapping[str, Any]) -> Settings:
        """These settings, and the others where these are silent."""
        return Settings({**others, **self.said})

    def only(self, names: Collection[str]) -> dict[str, Any]:
        """Some of them."""
        return {name: value for name, value in self.said.items() if name in names}

    def recipe(self, algorithm: str | Recipe) -> Recipe:
        """An algorithm with the limits that were given."""
        return recipe_from(algorithm, **self.only(("impurity", *LIMITS)))

    @property
    def recipes(self) -> list[Recipe]:
        """The recipe that was given, or else each that predicts classes."""
        names = [self.said["algorithm"]] if "algorithm" in self.said else FOR_CLASSES
        return list(map(self.recipe, names))

    @property
    def data(self) -> dict[str, Any]:
        """What was said of the data, with what the recipe and the classes' names imply."""
        said = self.only(SUPPORTS)
        if not self.recipes[0].kind.has_classes:
            return said | {"labels_as": "numbers", "integer_labels": False}
        if (names := said.get("class_names")) and (how := said.pop("labels_as", None)):
            if how not in ("text", "digits", "integers") or not are_digits(names):
                raise PureTreeError(f"the classes {list(names)} cannot be written as {how}")
            said["class_names"] = list(map(int if how == "integers" else str, names))
        return said

    @property
    def supports(self) -> Supports:
        """The tables to try."""
        supports = Supports(**self.data)
        return supports if supports.labels_as == "text" else evolve(supports, integer_labels=False)

    @property
    def conventions(self) -> Conventions:
        """The choices that are pinned."""
        return Conventions(**self.only(CONVENTIONS))


def of_recipe(recipe: Recipe | str | None) -> dict[str, Any]:
    """A recipe as settings: by its name and its limits, unless it has other parts of its own."""
    if not isinstance(recipe, Recipe) or not (base := RECIPES.get(recipe.name)):
        return {"algorithm": recipe}
    limits = {n: getattr(recipe, n) for n in LIMITS if getattr(recipe, n) != getattr(base, n)}
    return {"algorithm": recipe.name if base.replace(**limits) == recipe else recipe, **limits}


def are_digits(names: Iterable[Any]) -> bool:
    """Whether each of these could be an integer."""
    return all(str(name).removeprefix("-").isdecimal() for name in names)


def known(what: str, names: Iterable[str], every: Collection[str]) -> list[str]:
    """The names, if each is one of these."""
    names = [names] if isinstance(names, str) else list(names)
    for name in names:
        if name not in every:
            raise unknown(what, name, every)
    return names

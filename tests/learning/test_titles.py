from neurodx_core.learning.models import MODELS
from neurodx_core.learning.recipes.catalogue import RECIPES
from neurodx_core.learning.report import CHOICE
from neurodx_core.learning.titles import MODEL_TITLES, RECIPE_TITLES


def test_every_model_and_recipe_has_a_title_of_its_own():
    assert MODEL_TITLES.keys() == {*MODELS, CHOICE}
    assert len({each.title for each in MODEL_TITLES.values()}) == len(MODEL_TITLES)
    assert RECIPE_TITLES.keys() == RECIPES.keys()

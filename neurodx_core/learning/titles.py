"""What a reader is told of each model and recipe. It loads no scikit-learn."""

from typing import NamedTuple

from neurodx_core.learning.report import CHOICE


class Titled(NamedTuple):
    title: str
    summary: str


TREE_SELECTED = ", tree-selected"
"""Ends the name of an entry whose measures were picked by Extra Trees."""

MODEL_TITLES = {
    CHOICE: Titled(
        "Nested choice",
        "Whichever of the other models did best within each training set, as training a screener "
        "would choose.",
    ),
    "logistic": Titled("Logistic regression", "A weighted sum of the measures."),
    "random-forest": Titled("Random forest", "The vote of many decision trees."),
    "extra-trees": Titled("Extra Trees", "The vote of many decision trees with random cuts."),
    "adaboost": Titled("AdaBoost", "One-cut trees, each weighted to the last one's mistakes."),
    "gradient-boosting": Titled("Gradient boosting", "Small trees, each correcting the others."),
    "naive-bayes": Titled("Naive Bayes", "Takes each measure as separate evidence."),
    "mlp": Titled("Perceptron", "A neural network with one hidden layer."),
    "svm": Titled("Radial SVM", "A support vector machine with a Gaussian kernel."),
    "svm-linear": Titled("Linear SVM", "A support vector machine with a flat boundary."),
    "svm-polynomial": Titled("Polynomial SVM", "A support vector machine with a cubic kernel."),
    "svm-sigmoid": Titled("Sigmoid SVM", "A support vector machine with a sigmoid kernel."),
    "fc2rbf": Titled(
        "Evolved features (FC2RBF)",
        "An RBF network on two formulas that Grammatical Evolution builds from the measures.",
    ),
    "rbf": Titled("RBF network", "Ten radial basis functions: bumps around clusters of children."),
    "mlp-bfgs": Titled("Perceptron (BFGS)", "A neural network of ten nodes, trained by L-BFGS."),
    "mlp-pca": Titled(
        "Perceptron (PCA)", "A neural network of ten nodes on two principal components."
    ),
}

RECIPE_TITLES = {
    "recommended": Titled(
        "Recommended",
        "A few strong models on age z-scores, each calibrated within the training children. "
        "The choice among them is validated too.",
    ),
    "graphomotor": Titled(
        "Graphomotor",
        "Matched pairs, with z-scores against other typical children of the same age. "
        "A linear SVM or Extra Trees picks ten measures for each of nine models.",
    ),
    "letters": Titled(
        "Letters",
        "Single letters are classified, on measures that pass two statistical tests and "
        "recursive elimination. A child's result is the majority vote of their letters.",
    ),
    "construction": Titled(
        "Feature construction",
        "Two features built by Grammatical Evolution and scored by an RBF network (FC2RBF), "
        "beside an RBF network and two perceptrons on the measures themselves.",
    ),
}


def model_title(name: str) -> str:
    """Of a model, or of an entry that begins with a model's name.

    >>> model_title("svm, tree-selected"), model_title("two normal distributions")
    ('Radial SVM, tree-selected', 'Two normal distributions')
    """
    model, comma, rest = name.partition(",")
    known = MODEL_TITLES.get(model)
    return (known.title if known else model[:1].upper() + model[1:]) + comma + rest


def recipe_title(name: str) -> str:
    return RECIPE_TITLES[name].title

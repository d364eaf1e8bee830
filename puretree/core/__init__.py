"""The learner: pure functions over frozen values, on attrs and NumPy alone.

Read it in this order: impurity, tree, splitting, growing, predicting, recipe.
"""

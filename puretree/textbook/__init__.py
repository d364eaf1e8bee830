"""The learner, as chapter 4 of Zhou Zhihua's Machine Learning states it. It decides everything.

Read in this order: impurity, questions, tree, recipe, splitting, growing, predicting.

A `Table` is the book's D: rows with labels. Each row has a weight, which is 1 unless it was given
another, so where the book counts rows the code adds weights. The lesson asks a table for these:

    len(table), table.weight    how many rows there are, and their weight, |D|
    table.class_weights         the weight of each class, such as (8, 9)
    table.majority              the heaviest class
    table.is_pure               whether all the rows have one class
    table.values(column)        a column's distinct values in these rows, in order
    table.known(columns)        the rows that are not blank in these columns
    table.group(test)           the rows down each branch, found by calling `test.branch`
    table.tolerance             gains are floats, and those that are this close are tied
"""

"""The learner, as chapter 4 of Zhou Zhihua's Machine Learning states it. It decides everything.

Read in this order: impurity, questions, tree, recipe, splitting, growing, predicting.

A `Table` is the book's D: rows with labels. Each row has a weight, which is 1 unless it was given
another, so where the book counts rows the code adds weights. The lesson asks a table for these:

    len(table), table.weight    how many rows there are, and their weight, |D|
    table.class_weights         the weight of each class, such as (8, 9)
    table.majority              the heaviest class
    table.is_pure               whether all the rows have one class
    table.varies                whether any column has two values in these rows
    table.values(column)        a column's distinct values in these rows, in order
    table.categories(column)    all of its categories, whether or not these rows have them
    table.known(columns)        the rows that are not blank in these columns
    table.group(test)           by `test.branch`, the rows down each branch; and the blank rows
    table.sizes(test)           the weight on each branch that is not empty
    table.plus(other, share)    these rows and the other's, which count for only a share
    table.for_each_column(f, r) f(table, column, r) for each column in turn

Floats that are equal on paper can differ a little, so those within `TOLERANCE` are tied. Gains use
`table.tolerance`, which for classes is the same. `puretree.fit` grows a tree and then prunes it.
"""

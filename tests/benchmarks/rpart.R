# `rpart.R job FILE` prints the tree of least cross-validated error, over the whole path.
# `rpart.R fold LEARN HELD` prints the default tree's leaves, and then its answer for each held row.
# The target is the last column.
library(rpart)
arguments <- commandArgs(trailingOnly = TRUE)
read <- function(file) read.csv(file, stringsAsFactors = TRUE, na.strings = "")
rows <- read(arguments[2])
formula <- reformulate(".", tail(names(rows), 1))
set.seed(0)

if (arguments[1] == "job") {
  tree <- rpart(formula, rows, cp = 0)
  print(prune(tree, cp = tree$cptable[which.min(tree$cptable[, "xerror"]), "CP"]))
} else {
  tree <- rpart(formula, rows, xval = 0)
  held <- read(arguments[3])
  for (name in names(Filter(is.factor, rows))) held[[name]] <- factor(held[[name]], levels(rows[[name]]))
  type <- if (tree$method == "class") "class" else "vector"
  cat(sum(tree$frame$var == "<leaf>"), as.character(predict(tree, held, type = type)), sep = "\n")
}

# `rpart.R job FILE` prints the tree of least cross-validated error, over the whole path.
# `rpart.R fold LEARN HELD` prints the default tree's leaves, and then its answer for each held row.
# The target is the last column.
library(rpart)
arguments <- commandArgs(trailingOnly = TRUE)
files <- lapply(arguments[-1], read.csv, na.strings = "")
rows <- Reduce(rbind, files) # Joined, they agree on each column's kind and categories.
rows[] <- lapply(rows, function(cells) if (is.character(cells)) factor(cells) else cells)
formula <- reformulate(".", tail(names(rows), 1))
set.seed(0)

if (arguments[1] == "job") {
  tree <- rpart(formula, rows, cp = 0)
  print(prune(tree, cp = tree$cptable[which.min(tree$cptable[, "xerror"]), "CP"]))
} else {
  learn <- seq_len(nrow(files[[1]]))
  tree <- rpart(formula, rows[learn, ], xval = 0)
  answers <- predict(tree, rows[-learn, ], type = if (tree$method == "class") "class" else "vector")
  cat(sum(tree$frame$var == "<leaf>"), as.character(answers), sep = "\n")
}

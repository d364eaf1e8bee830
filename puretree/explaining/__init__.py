"""The working behind a tree and a prediction, as data. A pruning's is in `Tree.decisions`."""

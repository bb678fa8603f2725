# Times leaps on the same work as subsets.py. Arguments: a file of doubles (y, then X by column), n, k.
# Prints the best time, then each model's residual sum of squares.
library(leaps)
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.integer(arguments[2])
k <- as.integer(arguments[3])
data <- matrix(readBin(arguments[1], "double", n * (k + 1)), n)

best <- Inf
for (round in 1:3) {
  seconds <- system.time(
    found <- summary(regsubsets(data[, -1], data[, 1], nbest = 5, nvmax = k, really.big = TRUE))
  )
  best <- min(best, seconds[["elapsed"]])
}
cat(best, format(found$rss, digits = 17))

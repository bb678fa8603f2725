# Times R on the same work as regression.py. Arguments: a file of doubles (y, then X by column), n, k.
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.integer(arguments[2])
k <- as.integer(arguments[3])
data <- matrix(readBin(arguments[1], "double", n * (k + 1)), n)
y <- data[, 1]
x <- data[, -1, drop = FALSE]

diagnose <- function() {
  fit <- lm(y ~ x)
  overview <- summary(fit)
  table <- overview$coefficients
  s <- overview$sigma
  df <- fit$df.residual
  h <- hat(fit$qr)
  standardized <- fit$residuals / (s * sqrt(1 - h))
  deleted <- standardized * sqrt((df - 1) / (df - standardized^2))
  list(
    table[, 1] + outer(table[, 2], qt(c(0.025, 0.975), df)),
    pf(overview$fstatistic[1], k, df, lower.tail = FALSE),
    diag(solve(cor(x))),
    standardized^2 * h / ((1 - h) * (k + 1)),
    deleted * sqrt(h / (1 - h))
  )
}

best <- Inf
deadline <- Sys.time() + 0.5
rounds <- 0
while (rounds < 2 || Sys.time() < deadline) {
  started <- as.numeric(Sys.time())
  found <- diagnose()
  best <- min(best, as.numeric(Sys.time()) - started)
  rounds <- rounds + 1
}
cat(best, max(abs(found[[5]])))

# glmnet's path solver on each fold. cv.glmnet would rescale and re-grid each fold, and is slower.
suppressMessages({library(glmnet); library(jsonlite)})

# glmnet scales y itself, which changes the ridge part of the penalty. The weight undoes that.
path <- function(x, y, mix, penalties) {
  weight <- mix + (1 - mix) * sqrt(mean((y - mean(y))^2))
  glmnet(x, y, alpha = mix / weight, lambda = penalties * weight, standardize = FALSE)
}

tune <- function(task) {
  start <- proc.time()
  errors <- 0 * task$penalties
  for (fold in seq_along(task$y)) {
    x <- task$x[-fold, ]
    for (m in seq_along(task$mixes)) {
      fit <- path(x, task$y[-fold], task$mixes[m], task$penalties[m, ])
      predicted <- fit$a0 + (task$x[fold, ] %*% fit$beta)@x  # predict() is slower
      errors[m, ] <- errors[m, ] + (task$y[fold] - predicted[seq_len(ncol(errors))])^2
    }
  }
  best <- which(errors <= min(errors, na.rm = TRUE) * (1 + 1e-10), arr.ind = TRUE)[1, ]  # ties: the sparser
  fit <- path(task$x, task$y, task$mixes[best[1]], task$penalties[best[1], ])
  list(seconds = sum((proc.time() - start)[1:2]), mix = best[[1]] - 1, penalty = best[[2]] - 1,
       coefficient = unname(fit$beta[, best[2]]))
}

tasks <- fromJSON(paste(readLines("stdin", warn = FALSE), collapse = ""), simplifyDataFrame = FALSE)
invisible(with(tasks[[1]], x[1, ] %*% path(x, y, mixes[1], penalties[1, ])$beta))  # warms up
cat(toJSON(lapply(tasks, tune), digits = NA, auto_unbox = TRUE))

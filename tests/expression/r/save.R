# Run in this folder.
logs <- data.frame(ctrl = c(1, 3), ctrl = c(2, 4), drug = c(5, 6), row.names = c("TP53", "MYC"), check.names = FALSE)
ragged <- list(1:2, 1:3, list("a", NULL))
setClass("Assay", representation(counts = "matrix"))
assay <- new("Assay", counts = diag(2))
cube <- array(0, c(2, 2, 2))
twice <- function(x) 2 * x
save(ragged, assay, logs, cube, twice, file = "workspace.RData")
saveRDS(as.matrix(logs), "matrix.rds.gz")

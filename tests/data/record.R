# Writes this folder's files: Rscript record.R
library(cluster)
write.csv(iris, "iris.csv")
write.csv(USArrests, "usarrests.csv")
write.table(USArrests, "usarrests-table.txt")
write.csv2(USArrests, "usarrests-semicolons.csv")
write.csv(as.matrix(eurodist), "eurodist.csv")
capture.output(print(USArrests), file = "usarrests-printed.txt")
capture.output(print(eurodist), file = "eurodist-printed.txt")

numbers <- function(x) paste0("[", paste(sprintf("%.15g", x), collapse = ", "), "]")
entry <- function(name, x) sprintf('"%s": %s', name, numbers(x))
sets <- list(iris = dist(iris[1:4]), usarrests = dist(USArrests), eurodist = eurodist)
methods <- c(single = "single", complete = "complete", average = "average", weighted = "mcquitty", ward = "ward.D2")
lines <- c()
for (set in names(sets)) {
  for (linkage in names(methods))
    lines <- c(lines, entry(paste(set, linkage), hclust(sets[[set]], methods[linkage])$height))
  lines <- c(lines, entry(paste(set, "diana"), sort(diana(sets[[set]])$height)))
}
# In centimetres, R breaks iris's ties by the errors of its floats. In whole millimetres they are exact.
for (linkage in c("complete", "average", "weighted"))
  lines[startsWith(lines, paste0('"iris ', linkage))] <-
    entry(paste("iris", linkage), hclust(dist(round(iris[1:4] * 10)), methods[linkage])$height / 10)
lines <- c(lines, entry("usarrests scaled", hclust(dist(scale(USArrests)), "complete")$height))
lines <- c(lines, entry("usarrests centroid", hclust(sets$usarrests^2, "centroid")$height))
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), "r-heights.json")

# The calls to mgcv behind additive.py. A table is a list of columns.
local({
    smooths_of <- function(model, random) {
        is_random <- function(smooth) inherits(smooth, c("random.effect", "fs.interaction"))
        Filter(function(smooth) is_random(smooth) == random, model$smooth)
    }
    labels_of <- function(smooths) vapply(smooths, function(smooth) smooth$label, "")
    columns_of <- function(smooth) smooth$first.para:smooth$last.para
    tidy <- function(table, names) {
        columns <- lapply(seq_along(names), function(i) as.numeric(table[, i]))
        c(list(term = as.character(rownames(table))), setNames(columns, names))
    }
    fixed_part <- function(model) {
        random <- unlist(lapply(smooths_of(model, TRUE), columns_of))
        design <- mgcv::predict.gam(model, type = "lpmatrix")
        design[, setdiff(seq_len(ncol(design)), random), drop = FALSE]
    }

    list(
        fit = function(formula, data, family, method) {
            # On a binomial model, bam's score is that of a working model and cannot be compared.
            fitter <- if (family == "gaussian") mgcv::bam else mgcv::gam
            formula <- as.formula(formula, env = asNamespace("mgcv"))
            said <- character()
            model <- withCallingHandlers(
                fitter(formula, family = get(family)(), data = data, method = method),
                warning = function(w) {
                    said <<- union(said, conditionMessage(w))
                    invokeRestart("muffleWarning")
                }
            )
            model$warnings <- paste(said, collapse = "; ")
            model
        },
        overall = function(model) {
            straight <- sum(vapply(model$smooth, function(smooth) smooth$null.space.dim, 0))
            outcome <- model$outer.info$conv
            list(
                score = as.numeric(model$gcv.ubre),
                aic = AIC(model),
                parameters = as.integer(model$nsdf + straight + length(model$sp)),
                edf = sum(model$edf),
                deviance_explained = 1 - model$deviance / model$null.deviance,
                converged = !isFALSE(model$converged) &&
                    (is.null(outcome) || outcome == "full convergence"),
                redundant = model$rank < length(coef(model)),
                warnings = model$warnings
            )
        },
        parametric = function(model) {
            table <- summary(model, re.test = FALSE)$p.table
            tidy(table, c("estimate", "std_error", "statistic", "p"))
        },
        smooths = function(model) {
            spread <- function(smooth) {
                if (!inherits(smooth, "random.effect")) return(NaN)
                scale <- if (is.null(model$reml.scale)) model$sig2 else model$reml.scale
                sqrt(scale * smooth$S.scale / model$sp[[smooth$first.sp]])
            }
            table <- tidy(summary(model)$s.table, c("edf", "ref_df", "statistic", "p"))
            c(table, list(sd = vapply(model$smooth, spread, 0)))
        },
        partial_effects = function(model) {
            curve <- function(smooth) {
                values <- model$model[[smooth$term]]
                level <- smooth$by.level
                if (!is.null(level)) values <- values[model$model[[smooth$by]] == level]
                grid <- setNames(data.frame(seq(min(values), max(values), length = 100)), smooth$term)
                if (smooth$by != "NA") grid[[smooth$by]] <- if (is.null(level)) 1 else factor(level)
                design <- mgcv::PredictMat(smooth, grid)
                own <- columns_of(smooth)
                data.frame(
                    term = smooth$label, variable = smooth$term,
                    level = if (is.null(level)) "" else level, value = grid[[1]],
                    effect = drop(design %*% coef(model)[own]),
                    std_error = sqrt(rowSums(design %*% model$Vp[own, own] * design))
                )
            }
            curved <- Filter(function(smooth) smooth$dim == 1, smooths_of(model, FALSE))
            if (!length(curved)) stop("it has no smooth of one variable.", call. = FALSE)
            as.list(do.call(rbind, lapply(curved, curve)))
        },
        fixed_variables = function(model) {
            used <- lapply(smooths_of(model, FALSE), function(smooth) c(smooth$term, smooth$by))
            names <- unlist(lapply(setdiff(unlist(used), "NA"), function(x) all.vars(str2lang(x))))
            as.character(union(all.vars(delete.response(model$pterms)), names))
        },
        predicted = function(model, data) {
            random <- labels_of(smooths_of(model, TRUE))
            as.numeric(predict(model, data, type = "response", exclude = random))
        },
        response = function(model) as.numeric(model$y),
        same_fixed = function(one, other) {
            one <- fixed_part(one)
            other <- fixed_part(other)
            setequal(colnames(one), colnames(other)) &&
                isTRUE(all.equal(one, other[, colnames(one), drop = FALSE], check.attributes = FALSE))
        }
    )
})

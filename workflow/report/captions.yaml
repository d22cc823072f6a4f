# The title and caption of each figure and table, by its file name.

verdicts:
  title: Rajapakse and Mundra's claims under each reading of their paper
  caption: >-
    The paper leaves open the variance in its edge test and the direction of its simulated hubs, and we could not
    obtain its 91 genes. The first column of each study is the reading behind the figures. Fang et al.'s claims have
    one reading.

fang_fig1:
  title: Fang et al., Figure 1. Error in the coefficients
  caption: >-
    INER is the sum of absolute errors in the 50 coefficients. All methods meet the same data. As in the
    paper, least squares, ridge and lasso have no intercept, although the noise has a non-zero mean.
fang_fig2:
  title: Fang et al., Figure 2. False discovery rate
  caption: >-
    An edge is found when its coefficient exceeds a cut-off. For each run and method, the cut-off is the
    one that comes closest to a perfect result; it uses the truth, so no user could choose it.
fang_fig3:
  title: Fang et al., Figure 3. Distance from a perfect network
  caption: >-
    False discoveries and missed edges in one measure, at the best cut-off, which uses the truth. Lower is
    better. The baselines have no intercept, as in the paper.
fang_fig4:
  title: Fang et al., Figure 4. AWTE by sample size and number of targets
  caption: Noise level 1, 10 regulators and q targets. PD and FDR are at the best cut-off, which uses the truth.
fang_figA2:
  title: Fang et al., Figure A2. AWTE under other laws of noise
  caption: >-
    As Figure 4 with 5 targets. The regulators' intrinsic noise is log-normal or uniform, with the mean and
    variance of the paper's chi-square.
fang_figA3:
  title: Fang et al., Figure A3. AWTE with edges called at p < 0.05
  caption: The runs of Figure 4. The p-values come from a sandwich standard error; the paper does not give its test.
fang_run_times:
  title: Fang et al., section 3.2. Processor time of the fits
  caption: >-
    Tuning and tests are included, and drawing the data is not. For 1,000 runs the paper reports about 20 s
    for AWTE, least squares and ridge, and over 300 minutes for lasso. This table alone varies between runs.
fair_intercept_iner:
  title: Fair baselines. Figure 1 with an intercept
  caption: The data of Figure 1, with an intercept in least squares, ridge and lasso.
fair_intercept_distance:
  title: Fair baselines. Figure 3 with an intercept
  caption: The data of Figure 3, with an intercept in the baselines. The cut-off uses the truth.
fair_two_groups_iner:
  title: Fair baselines. Figure 1 with two correlated groups of regulators
  caption: >-
    Two groups of five regulators each follow their own common regulator; AWTE's model allows only one.
    The baselines have an intercept.
fair_two_groups_distance:
  title: Fair baselines. Figure 3 with two correlated groups of regulators
  caption: Two common regulators, and an intercept in the baselines. The cut-off uses the truth.

fang_fig5:
  title: Fang et al., Figure 5. ROC
  caption: >-
    Pairs are ranked by the size of their coefficient, against 20 germinal-centre edges. The paper names 8 of
    them; the other 12 are model-labelled. Every other pair counts as false. Intervals are DeLong's.
fang_tableA1:
  title: Fang et al., Table A1. AWTE coefficients
  caption: &beside Regulators in rows and targets in columns. For GSE60, the printed table and its agreement follow.
fang_tableA2:
  title: Fang et al., Table A2. AWTE p-values
  caption: >-
    From sandwich standard errors. For GSE60, the correlation with the printed table is that of the logarithms,
    and the sign is the side of 0.05.
fang_tableA3:
  title: Fang et al., Table A3. Least-squares coefficients, no intercept
  caption: *beside
fang_tableA4:
  title: Fang et al., Table A4. Ridge coefficients, no intercept
  caption: *beside
fang_tableA5:
  title: Fang et al., Table A5. Lasso coefficients, no intercept
  caption: *beside
common_regulator:
  title: AWTE's dependence on the common regulator
  caption: >-
    The coefficient with the regulator that AWTE's first step picks, then with each regulator in its place.
    The residual correlation is the largest left among the adjusted regulators; AWTE's model takes it as zero.
fang_figA4:
  title: Fang et al., Figure A4. Normality
  caption: Each gene's values against normal quantiles, with the Shapiro-Wilk p-value. In the paper, 8 of 15 genes fail.
fang_figA5:
  title: Fang et al., Figure A5. The motif by subtype
  caption: AWTE on the motif's genes alone, fitted in GCB and in ABC patients apart. A patient's arrays are averaged.
fang_figA6:
  title: Fang et al., Figure A6. Survival
  caption: &survival >-
    The test fits a Cox score of the genes, and asks how often permuted genes fit as well. Only if it passes are
    the patients split at the median, each by a model fitted to other patients: without a signal, such curves part
    by artefact. Hazard ratios are adjusted for any covariates.

rajapakse_table1:
  title: Rajapakse and Mundra, Table 1. The simulated networks
  caption: The exponent is the discrete maximum-likelihood fit to total degree. The paper's networks have 2.1 to 2.3.
rajapakse_table2:
  title: Rajapakse and Mundra, Table 2. Accuracy and stability
  caption: Means over the data sets, each with the half-width of its 95% interval. Self pairs count, and are false.
rajapakse_fig1:
  title: Rajapakse and Mundra, Figure 1. Accuracy and stability by series length
  caption: >-
    Edges are those significant at a false discovery rate of 0.05. Two empty networks agree perfectly, so read
    stability beside the number of edges.
rajapakse_fig2:
  title: Rajapakse and Mundra, Figure 2. Stability of edges by series length
  caption: &edge_stability An edge's stability is the share of data sets in which it is significant. The scale is logarithmic.
rajapakse_fig3:
  title: Rajapakse and Mundra, Figure 3. Stability of edges by network size
  caption: *edge_stability
rajapakse_fig4:
  title: Rajapakse and Mundra, Figure 4. HeLa networks by elastic net
  caption: &hela >-
    We could not obtain the paper's 91 genes, so the panel is ours: its named hubs where present, and the most
    variable periodic genes. The table of hubs shows which named genes are absent. The paper's test ignores that
    the edges were selected, and many of those in (a) would also be found among independent genes. Hubs are
    counted over all edges, drawn as arrows or not.
rajapakse_fig5:
  title: Rajapakse and Mundra, Figure 5. HeLa networks by lasso
  caption: *hela
rajapakse_fig6:
  title: Rajapakse and Mundra, Figure 6. Stability of HeLa edges
  caption: *edge_stability
rajapakse_fig7:
  title: Rajapakse and Mundra, Figure 7. HeLa under added noise
  caption: >-
    Noise of standard deviation σ + δ is added to every value, σ being the fit's residual standard deviation.
    The F-measure takes the unperturbed network as true. Edges are those of the printed test.
hela_fits:
  title: The unperturbed HeLa fits
  caption: >-
    Under each reading of the edge test; the figures use the first.
    Significant edges, σ (the paper has 0.225 for lasso and 0.23 for elastic net), and targets with no testable edge.
hela_hubs:
  title: The paper's named hubs in the HeLa networks
  caption: Edges to and from other genes. The default table lacks PMAIP1 (Noxa), TP53, NFKB1 and FGFR3.

beyond_gains:
  title: Robust and Bayes against the papers' methods
  caption: Over the cells of the two simulations. Self pairs are left out for every method.
beyond_noise:
  title: Error in the noise simulation
  caption: The data of Fang et al.'s Figure 1. Every method has an intercept.
beyond_calibration:
  title: Calibration and efficiency of the static methods
  caption: >-
    The range over scenarios of noise, spread and sample size; calibration.tsv lists each. null_rate is the share
    of absent edges with p < 0.05, and spread_null_rate the same for a regulator that changes only the noise's
    spread. fdr and power are at q = 0.05. relative_error is the error over that of least squares.
beyond_f_measure:
  title: Accuracy in the scale-free simulation
  caption: &beyond >-
    Edges are selected at q = 0.05, and self pairs are left out. Robust is fitted only where there are at least
    twice as many time points as terms.
beyond_stability:
  title: Stability in the scale-free simulation
  caption: *beyond
beyond_nulls:
  title: Edges selected where no gene regulates another
  caption: >-
    Default settings. Samples have 20 regulators x 200 targets, and series 100 genes. What the genes share is about
    as large as their noise.
beyond_scenarios:
  title: False and planted edges in each scenario
  caption: >-
    Means over the runs, for Bayes. baseline is the false edges of least squares or, in a series, of lasso. found is
    the share of planted edges that are selected, false_share the share of selected edges that are false, and leads
    how often the broad regulator is named first for its targets' programme.
beyond_crossing:
  title: DREAM4 networks 1 and 2 as one experiment
  caption: The two networks' series stand side by side. An edge that crosses from one to the other is false.
beyond_subtilis:
  title: Bayes on B. subtilis
  caption: >-
    An edge is judged if it leads from one of the reference's regulators to one of its genes; a pair that the
    reference lacks may still be true. Once the regulators' samples are shuffled, every selected edge is false. These
    data were in view while Bayes was designed.
beyond_dream4:
  title: DREAM4 in-silico challenge
  caption: >-
    Average precision against the gold standard, with default settings and without self pairs. Each bar is one
    fit to one data set. These networks were in view while Bayes was designed, so they are no independent test.
beyond_roc:
  title: ROC of all methods
  caption: As Figure 5, but ranked by each method's own score. Of the reference edges, 12 of 20 are model-labelled.
beyond_hela:
  title: HeLa network by Bayes
  caption: The panel of Figures 4 and 5, at a Bayesian false discovery rate of 0.05.
beyond_hela_seeds:
  title: Two seeds of Bayes on HeLa
  caption: The sampler's own noise, as the agreement of two runs on the same data.

notes:
  title: What was read and changed
  caption: Everything that was decided, dropped, filled or transformed.
network:
  title: Network
  caption: Edges selected at q = 0.05. An association is not proof of regulation.
profiles:
  title: Time courses
  caption: Each row has a leading regulator, and then its best targets.
regulators:
  title: Regulator activity
  caption: Read from each regulator's known targets, best first. activities.tsv has the value in each sample.
selected_edges:
  title: Selected edges
  caption: Best first. Stability is the share of subsamples in which the edge is selected; edges.tsv has every scored pair.
groups:
  title: Changes between groups
  caption: >-
    The edges that differ most clearly, from one model of all groups. The interval of a difference also allows for
    a curved edge and for noise in the regulator, so it can be wider than the slopes' own suggest.
survival:
  title: Survival
  caption: *survival
roc:
  title: ROC against the reference
  caption: Pairs are ranked by score. Only the regulators and targets that were fitted count. The interval is DeLong's.

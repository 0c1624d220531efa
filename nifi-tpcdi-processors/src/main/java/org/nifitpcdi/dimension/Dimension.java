package org.nifitpcdi.dimension;

import org.nifitpcdi.database.Dialect;
import org.nifitpcdi.history.ChangeLog;

/** A dimension and its bookkeeping, for as long as one transaction has it locked. */
record Dimension(Dialect database, DimensionLayout layout, MergeRules rules, ChangeLog log, SnapshotLedger snapshots) {}

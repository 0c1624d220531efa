/** {@code ./run analyse}: one query on MySQL's source tables and on the Parquet star in Spark, compared and timed. */
@NullMarked
package org.nifitpcdi.spark;

import org.jspecify.annotations.NullMarked;

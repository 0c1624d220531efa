/** Parquet files written from records and read as records, through typed columns and without Hadoop. */
@NullMarked
package org.nifitpcdi.parquet;

import org.jspecify.annotations.NullMarked;

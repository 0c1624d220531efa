/** The TPC-H source tables, at any scale factor. */
@NullMarked
package org.nifitpcdi.sample.tpch;

import org.jspecify.annotations.NullMarked;

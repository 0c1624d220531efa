/** Seeded sample data in the file formats of TPC-DI. */
@NullMarked
package org.nifitpcdi.sample.tpcdi;

import org.jspecify.annotations.NullMarked;

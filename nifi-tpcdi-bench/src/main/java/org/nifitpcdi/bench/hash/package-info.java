/** The benchmark of Data Vault hashing. */
@NullMarked
package org.nifitpcdi.bench.hash;

import org.jspecify.annotations.NullMarked;

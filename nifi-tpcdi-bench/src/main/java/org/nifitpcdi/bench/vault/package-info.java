@NullMarked
package org.nifitpcdi.bench.vault;

import org.jspecify.annotations.NullMarked;

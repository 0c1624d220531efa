@NullMarked
package org.nifitpcdi.bench.tpch;

import org.jspecify.annotations.NullMarked;

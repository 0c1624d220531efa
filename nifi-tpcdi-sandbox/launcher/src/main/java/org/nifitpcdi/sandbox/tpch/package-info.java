/** The TPC-H source and flow, for the command and for other modules. */
@NullMarked
package org.nifitpcdi.sandbox.tpch;

import org.jspecify.annotations.NullMarked;

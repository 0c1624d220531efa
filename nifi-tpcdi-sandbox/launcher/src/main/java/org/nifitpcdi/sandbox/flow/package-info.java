/** Imports, starts and watches a flow, whatever it loads. */
@NullMarked
package org.nifitpcdi.sandbox.flow;

import org.jspecify.annotations.NullMarked;

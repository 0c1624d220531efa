/** Starts a flow and follows it to its result, whatever it loads. */
@NullMarked
package org.nifitpcdi.sandbox.watch;

import org.jspecify.annotations.NullMarked;

/** What every part of the sandbox shares. */
@NullMarked
package org.nifitpcdi.sandbox;

import org.jspecify.annotations.NullMarked;

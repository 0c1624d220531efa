/** Runs of the document vault flow, its sample source, and what the vault then shows. */
@NullMarked
package org.nifitpcdi.sandbox.vault;

import org.jspecify.annotations.NullMarked;

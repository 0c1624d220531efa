/** Hash keys, link keys and hashdiffs. Vaults store them, so no change here may alter a result. */
@NullMarked
package org.nifitpcdi.vault.hash;

import org.jspecify.annotations.NullMarked;

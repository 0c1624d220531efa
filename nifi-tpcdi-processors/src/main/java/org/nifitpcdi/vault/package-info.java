/** Data Vault: hash keys and hashdiffs, and the loading of hubs, links and satellites. */
@NullMarked
package org.nifitpcdi.vault;

import org.jspecify.annotations.NullMarked;

/** Pairs FlowFiles by a batch key, and joins their records by a record key in bounded memory. */
@NullMarked
package org.nifitpcdi.join;

import org.jspecify.annotations.NullMarked;

/** The embedded PostgreSQL, and the way to an external one. */
@NullMarked
package org.nifitpcdi.sandbox.database;

import org.jspecify.annotations.NullMarked;

/** Lets one user with a generated password into the sandbox's NiFi. */
@NullMarked
package org.nifitpcdi.login;

import org.jspecify.annotations.NullMarked;

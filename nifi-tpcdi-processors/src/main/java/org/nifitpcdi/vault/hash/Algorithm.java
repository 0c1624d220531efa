package org.nifitpcdi.vault.hash;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A digest. */
public enum Algorithm {
    MD5,
    SHA_1,
    SHA_256;

    /** The name that users and the JDK know it by. */
    public String id() {
        return name().replace('_', '-');
    }

    public static Algorithm of(String id) {
        return valueOf(id.replace('-', '_'));
    }

    MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance(id());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalArgumentException("This JVM does not offer " + id(), e);
        }
    }
}

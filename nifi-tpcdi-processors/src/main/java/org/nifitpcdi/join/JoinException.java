package org.nifitpcdi.join;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nifitpcdi.record.Texts;

/** The content of a half keeps its batch from being joined. */
final class JoinException extends Exception {
    private static final long serialVersionUID = 1L;

    JoinException(String message) {
        super(message);
    }

    private JoinException(String message, Throwable cause) {
        super(message, cause);
    }

    static JoinException unreadable(Role half, Exception cause) {
        return new JoinException("Cannot read the " + half.word(), cause);
    }

    static JoinException repeatedKey(@Nullable Object key, long first, long second) {
        return new JoinException("Records " + first + " and " + second + " of the enrichment have the same key "
                + Texts.shorten(key instanceof List ? key.toString() : "[" + key + "]"));
    }
}

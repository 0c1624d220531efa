package org.nifitpcdi.sandbox;

/** A failure whose message is all that the user needs: it is printed without a stack trace. */
public class SandboxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SandboxException(String message) {
        super(message);
    }

    public SandboxException(String message, Throwable cause) {
        super(message, cause);
    }
}

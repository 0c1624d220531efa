package org.nifitpcdi.sandbox.watch;

import org.nifitpcdi.sandbox.SandboxException;

/** The flow itself failed, so going on with the same run would not help. */
public final class FlowFailure extends SandboxException {
    private static final long serialVersionUID = 1;

    FlowFailure(String message) {
        super(message);
    }
}

package org.nifitpcdi.login;

import org.apache.nifi.authorization.AuthorizationRequest;
import org.apache.nifi.authorization.AuthorizationResult;
import org.apache.nifi.authorization.Authorizer;
import org.apache.nifi.authorization.AuthorizerConfigurationContext;
import org.apache.nifi.authorization.AuthorizerInitializationContext;
import org.jspecify.annotations.Nullable;

/** Allows the configured {@code Username} everything, and anyone else nothing. */
public final class SingleUserAuthorizer implements Authorizer {
    private @Nullable String username;

    @Override
    public void initialize(AuthorizerInitializationContext context) {}

    @Override
    public void onConfigured(AuthorizerConfigurationContext context) {
        username = context.getProperty("Username").getValue();
    }

    @Override
    public AuthorizationResult authorize(AuthorizationRequest request) {
        return username != null && username.equals(request.getIdentity())
                ? AuthorizationResult.approved()
                : AuthorizationResult.denied();
    }

    @Override
    public void preDestruction() {}
}

package org.nifitpcdi.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.security.MessageDigest;
import java.time.Duration;
import org.apache.nifi.authentication.AuthenticationResponse;
import org.apache.nifi.authentication.LoginCredentials;
import org.apache.nifi.authentication.LoginIdentityProvider;
import org.apache.nifi.authentication.LoginIdentityProviderConfigurationContext;
import org.apache.nifi.authentication.LoginIdentityProviderInitializationContext;
import org.apache.nifi.authentication.exception.InvalidLoginCredentialsException;
import org.jspecify.annotations.Nullable;

/** Accepts the configured {@code Username} and {@code Password}. */
public final class SingleUserLogin implements LoginIdentityProvider {
    private static final Duration SESSION = Duration.ofHours(12);

    private @Nullable LoginCredentials expected;

    @Override
    public void initialize(LoginIdentityProviderInitializationContext context) {}

    @Override
    public void onConfigured(LoginIdentityProviderConfigurationContext context) {
        expected = new LoginCredentials(context.getProperty("Username"), context.getProperty("Password"));
    }

    @Override
    public AuthenticationResponse authenticate(LoginCredentials given) {
        LoginCredentials user = requireNonNull(expected);
        boolean passwordMatches = MessageDigest.isEqual(
                user.getPassword().getBytes(UTF_8), given.getPassword().getBytes(UTF_8));
        if (!passwordMatches || !user.getUsername().equals(given.getUsername())) {
            throw new InvalidLoginCredentialsException("Wrong username or password");
        }
        return new AuthenticationResponse(
                user.getUsername(),
                user.getUsername(),
                SESSION.toMillis(),
                getClass().getSimpleName());
    }

    @Override
    public void preDestruction() {}
}

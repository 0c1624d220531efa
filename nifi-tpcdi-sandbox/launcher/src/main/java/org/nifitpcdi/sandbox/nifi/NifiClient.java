package org.nifitpcdi.sandbox.nifi;

import static java.net.HttpURLConnection.HTTP_MULT_CHOICE;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Map;
import org.nifitpcdi.sandbox.Json;
import org.nifitpcdi.sandbox.Poll;
import org.nifitpcdi.sandbox.SandboxException;
import org.nifitpcdi.sandbox.workdir.Access;
import org.nifitpcdi.sandbox.workdir.WorkDir;

/** NiFi's REST API. Paths are relative to {@code /nifi-api}, and a body is anything that Jackson can write. */
public final class NifiClient {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final HttpClient http;
    private final Access access;
    private String token;

    public NifiClient(WorkDir workDir, Access access) throws IOException, InterruptedException {
        this.access = access;
        http = HttpClient.newBuilder()
                .sslContext(Keystore.trust(workDir))
                .proxy(HttpClient.Builder.NO_PROXY)
                .version(HttpClient.Version.HTTP_1_1)
                .build();
        token = logIn();
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return call("GET", path, BodyPublishers.noBody());
    }

    public JsonNode post(String path, Object body) throws IOException, InterruptedException {
        return call("POST", path, BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)));
    }

    public void put(String path, Object body) throws IOException, InterruptedException {
        call("PUT", path, BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)));
    }

    public void delete(String path) throws IOException, InterruptedException {
        call("DELETE", path, BodyPublishers.noBody());
    }

    /**
     * Submits a request that NiFi answers in the background, waits for the answer and deletes the request.
     *
     * @param field the name under which NiFi wraps such a request
     */
    public JsonNode query(String path, String field, Map<String, ?> body) throws IOException, InterruptedException {
        String request = path + "/" + post(path, body).path(field).path("id").asText();
        if (!Poll.until(TIMEOUT, () -> get(request).path(field).path("finished").asBoolean())) {
            throw new SandboxException("NiFi did not finish the request " + request);
        }
        JsonNode answer = get(request).path(field);
        delete(request);
        return answer;
    }

    private JsonNode call(String method, String path, BodyPublisher body) throws IOException, InterruptedException {
        HttpRequest.Builder request = request(path, "application/json").method(method, body);
        HttpResponse<String> response = send(request.setHeader("Authorization", "Bearer " + token));
        if (response.statusCode() == HTTP_UNAUTHORIZED) {
            // A token lasts 12 hours, and a load may last longer.
            token = logIn();
            response = send(request.setHeader("Authorization", "Bearer " + token));
        }
        return Json.MAPPER.readTree(body(response));
    }

    private String logIn() throws IOException, InterruptedException {
        String form = "username=" + URLEncoder.encode(access.username(), UTF_8) + "&password="
                + URLEncoder.encode(access.password(), UTF_8);
        return body(send(
                request("/access/token", "application/x-www-form-urlencoded").POST(BodyPublishers.ofString(form))));
    }

    private HttpRequest.Builder request(String path, String contentType) {
        return HttpRequest.newBuilder(URI.create(access.url() + "/nifi-api" + path))
                .timeout(TIMEOUT)
                .header("Content-Type", contentType);
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.build(), BodyHandlers.ofString());
    }

    private static String body(HttpResponse<String> response) {
        if (response.statusCode() >= HTTP_MULT_CHOICE) {
            throw new SandboxException("NiFi answered " + response.request().method() + " "
                    + response.uri().getPath() + " with " + response.statusCode() + ": "
                    + response.body().strip());
        }
        return response.body();
    }
}

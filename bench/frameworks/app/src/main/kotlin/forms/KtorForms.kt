package forms

import forms.Forms.here
import io.ktor.http.HttpMethod
import io.ktor.server.application.Application
import io.ktor.server.cio.CIO
import io.ktor.server.engine.embeddedServer
import io.ktor.server.response.respondText
import io.ktor.server.routing.*
import kotlinx.coroutines.runBlocking

fun startKtor(): Map<String, Any> {
    val server = embeddedServer(CIO, host = "127.0.0.1", port = 0, module = Application::garden).start()
    val port = runBlocking { server.engine.resolvedConnectors().first().port }
    return mapOf("port" to port, "routes" to server.application.routingRoot.getAllRoutes().map { it.toString() })
}

fun Application.garden() {
    routing {
        get("/weather/{day?}") { call.respondText(here()) }
        get("/photos/{path...}") { call.respondText(here()) }
        route("/garden") {
            plants()
            route("/water", HttpMethod.Post) {
                handle { call.respondText(here()) }
            }
        }
    }
}

fun Route.plants() {
    route("plants") {
        get { call.respondText(here()) }
        get("rare") { call.respondText(here()) }
        get("{id}") { call.respondText(here()) }
        delete("{id}/*") { call.respondText(here()) }
    }
}

package forms

import forms.Forms.here
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration
import org.springframework.core.annotation.AliasFor
import org.springframework.http.MediaType
import org.springframework.web.bind.annotation.*
import org.springframework.web.reactive.function.server.*

const val TICKETS = "${Urls.API}/tickets"

@RequestMapping(method = [RequestMethod.PUT])
annotation class Change(@get:AliasFor(annotation = RequestMapping::class, attribute = "path") val at: String)

@RestController
@RequestMapping(TICKETS)
class Tickets {
    @GetMapping
    fun list(): String = here()

    @GetMapping("$ONE/notes", "$ONE/comments")
    suspend fun notes(): String = here()

    @RequestMapping(value = [ONE], method = [RequestMethod.DELETE])
    fun close(): String = here()

    @GetMapping("\${paths.root}/queue")
    fun queue(): String = here()

    @Change(at = "$ONE/owner")
    fun assign(): String = here()

    companion object {
        const val ONE = "/{id}"
    }
}

@RestController
@RequestMapping("/credit-notes")
internal class CreditNotes : InvoiceApi {
    override fun find(): String = here()

    override fun send(): String = here()
}

@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
class KotlinRouters {
    @Bean
    fun trains() = router {
        GET("/trains") { ServerResponse.ok().bodyValue(here()) }
        "/trains/{id}".nest {
            accept(MediaType.TEXT_PLAIN).nest {
                POST("/delay") { ServerResponse.ok().bodyValue(here()) }
            }
        }
    }

    @Bean
    fun stations() = coRouter {
        path("/stations").nest {
            GET("/{code}", ::station)
        }
    }

    suspend fun station(request: ServerRequest) = ServerResponse.ok().bodyValueAndAwait(here())
}

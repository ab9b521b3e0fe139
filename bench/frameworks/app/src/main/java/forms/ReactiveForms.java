package forms;

import static forms.Forms.here;
import static org.springframework.http.MediaType.TEXT_PLAIN;
import static org.springframework.web.reactive.function.server.RequestPredicates.*;
import static org.springframework.web.reactive.function.server.RouterFunctions.*;
import static org.springframework.web.reactive.function.server.ServerResponse.ok;

import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.*;
import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.server.*;
import reactor.core.publisher.Mono;

@Configuration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
class ReactiveForms {
  @Bean
  RouterFunction<ServerResponse> built() {
    return route()
        .GET("/parcels", this::list)
        .path("/parcels/{id}", parcel -> parcel
            .GET("", accept(TEXT_PLAIN), this::show)
            .nest(accept(TEXT_PLAIN), text -> text.POST("/label", request -> ok().bodyValue(here())))
            .nest(path("/events"), events -> events.PUT("/{event}", this::record)))
        .path("/depots", () -> depots())
        .build();
  }

  private RouterFunction<ServerResponse> depots() {
    return route().GET("/{code}", request -> ok().bodyValue(here())).build();
  }

  @Bean
  RouterFunction<ServerResponse> paired() {
    return route(GET("/vans").and(accept(TEXT_PLAIN)), this::list)
        .andRoute(method(HttpMethod.PATCH).and(path("/vans/{id}")), this::record)
        .andNest(path("/drivers"), route(GET("/{id}"), this::show).andRoute(POST("/new"), this::record));
  }

  Mono<ServerResponse> list(ServerRequest request) { return ok().bodyValue(here()); }
  Mono<ServerResponse> show(ServerRequest request) { return ok().bodyValue(here()); }
  Mono<ServerResponse> record(ServerRequest request) { return ok().bodyValue(here()); }
}

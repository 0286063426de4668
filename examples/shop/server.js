import { createServer } from "node:http";
import { createClient } from "floorline/client";
import { createShop } from "./shop.js";

const { env } = process;
const floorline = createClient({ url: env.FLOORLINE_URL ?? "http://localhost:3000", apiKey: env.FLOORLINE_API_KEY });
if (!env.SHOP_PRODUCT) throw new Error("Set SHOP_PRODUCT to a product's key");

const shop = createShop(floorline, {
  product: env.SHOP_PRODUCT,
  features: JSON.parse(env.SHOP_FEATURES ?? "{}"),
  ownPriceMinor: Number(env.SHOP_PRICE_MINOR ?? 3000),
  currency: env.SHOP_CURRENCY ?? "USD",
});
const port = Number(env.SHOP_PORT ?? 4000);
createServer(shop).listen(port, "127.0.0.1", () => console.log(`The shop is open at http://localhost:${port}`));

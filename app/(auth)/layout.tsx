export { Centered as default } from "@/app/_components/centered";

// A memory of up to 65,536 words that is read in every cycle. Data follows its address by three.
//
// It spreads over much of the chip, so each bank has a register beside it before the banks meet.
module deep_ram #(
    parameter WIDTH = 8,
    parameter BANKS = 16  // of 4,096 words
) (
    input  wire             clk,
    input  wire             write,
    input  wire [15:0]      write_address,
    input  wire [WIDTH-1:0] write_data,
    input  wire [15:0]      read_address,
    output reg  [WIDTH-1:0] read_data
);
    reg  [3:0]       bank_read, bank_held;
    wire [WIDTH-1:0] held[0:BANKS-1];

    genvar bank;
    generate
        for (bank = 0; bank < BANKS; bank = bank + 1) begin : banks
            wire [WIDTH-1:0] stored;
            reg  [WIDTH-1:0] word;

            ram #(.WIDTH(WIDTH), .DEPTH(4096)) memory (
                .clk(clk), .write(write && write_address[15:12] == bank),
                .write_address(write_address[11:0]), .write_data(write_data),
                .read(1'b1), .read_address(read_address[11:0]), .read_data(stored)
            );

            always @(posedge clk) word <= stored;
            assign held[bank] = word;
        end
    endgenerate

    always @(posedge clk) begin
        bank_read <= read_address[15:12];
        bank_held <= bank_read;
        read_data <= held[bank_held];
    end
endmodule

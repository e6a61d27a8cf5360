# Without tone marks, as records abroad spell them.
female: [Ai Linh, Anh Thu, Bao Chau, Bao Ngoc, Bich, Bich Ngoc, Cam Tu, Chi, Cuc, Dao, Diem, Diep, Dieu,
  Dung, Gia Han, Ha, Hang, Hanh, Hoa, Hoai Thuong, Hong, Hong Nhung, Hue, Huong, Huyen, Khanh Linh, Kieu,
  Kim Anh, Kim Ngan, Lan, Lan Anh, Lien, Linh, Loan, Ly, Mai, Minh Thu, My, My Duyen, Nga, Ngan, Ngoc Anh,
  Nguyet, Nhi, Nhung, Oanh, Phuong Thao, Quyen, Quynh, Thanh Truc, Thao, Thu, Thu Ha, Thuy, Thuy Linh, Tram,
  Trang, Trinh, Tuyet, Uyen, Van, Vy, Yen]
male: [Anh Tuan, Bach, Bao Long, Binh, Chien, Cong, Cuong, Dai, Dang Khoa, Danh, Dat, Dinh, Duc, Duc Anh,
  Duy, Gia Bao, Gia Huy, Hai, Hao, Hieu, Hoang, Hoang Nam, Hung, Huu Phuoc, Huy, Khai, Khang, Khoa, Khoi,
  Kien, Kiet, Lam, Loc, Long, Luan, Manh, Minh, Minh Quan, Nam, Nghia, Nhan, Nhat, Phat, Phong, Phu, Phuc,
  Quan, Quang, Quoc, Son, Tai, Tan, Thai, Thang, Thinh, Tien, Toan, Tri, Trong, Trung, Tuan, Tung, Viet,
  Vinh]
family: [An, Bach, Banh, Bui, Cao, Chau, Chu, Chung, Dam, Dang, Dao, Diep, Dinh, Do, Doan, Dong, Duong,
  Giang, Ha, Han, Ho, Hoang, Hua, Huynh, Khong, Khuat, Kieu, La, Lac, Lai, Lam, Le, Lieu, Luc, Luong, Luu,
  Ly, Mac, Mai, Nghiem, Ngo, Nguyen, Ninh, Nong, Ong, Pham, Phan, Phung, Quach, Ta, Tang, Thach, Thai, Than,
  Tieu, To, Ton, Tong, Tran, Trieu, Trinh, Truong, Van, Vo, Vu, Vuong]
